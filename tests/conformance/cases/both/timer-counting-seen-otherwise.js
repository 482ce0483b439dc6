function throughArguments(total) {
  for (let i = 0; i < 120000; i++) total += i;
  return arguments[0];
}
console.log(throughArguments(0));
let calls = 0;
const costly = { valueOf: () => ++calls };
let unread = 0;
for (let i = 0; i < 110000; i++) unread += costly;
console.log(calls);
