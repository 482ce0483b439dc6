'use strict';
const one = () => 1;
const frozen = Object.freeze({ a: 1 });
const attempts = [
  () => {
    frozen.a = 2;
  },
  () => {
    frozen.b = 2;
  },
  () => {
    for (const item of one()) item;
  },
  () => {
    return 'a' in 'b';
  },
  () => new Promise(),
  () => [1].map(Promise.resolve),
  () => Math.max(...frozen),
  () => +1n,
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message);
  }
}
for (const input of [1, undefined, null, {}]) Promise.all(input).catch((error) => console.log(error.message));
