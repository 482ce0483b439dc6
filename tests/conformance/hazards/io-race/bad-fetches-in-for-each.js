export function list(ids, show) {
  const rows = [];
  ids.forEach((id) => {
    fetch(`/rows/${id}`).then((reply) => reply.json()).then((row) => { rows.push(row); show(rows); });
  });
}
