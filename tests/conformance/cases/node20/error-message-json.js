const texts = ['abc', undefined, {}, '', '{a:1}', '{"a":1,}', '{"a":1', '{"a":}', '[1,]', '[1 2]', '1 x', '"a', 'tru', 't1'];
texts.push('<html><body>Not found</body></html>', '{"a long enough key":oops, "and another": 1}', '{\n"a" 1}');
for (const text of texts) {
  try {
    JSON.parse(text);
  } catch (error) {
    console.log(error.message);
  }
}
for (const links of [0, 1, 3, 4, 6]) {
  const first = {};
  let last = first;
  for (let index = 0; index < links; index++) last = last[index % 2 ? 0 : `key${index}`] = index % 2 ? {} : [];
  last[0] = first;
  try {
    JSON.stringify({ first });
  } catch (error) {
    console.log(error.message);
  }
}
