export async function importAll(db, rows) {
  rows.forEach(async (row) => { await db.insert(row); });
  await db.close();
}
