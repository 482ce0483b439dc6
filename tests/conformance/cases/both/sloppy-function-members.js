function sloppy() {}
function strict() {
  'use strict';
}
for (const sample of [sloppy, strict, () => {}, function* () {}, async function* () {}, class {}]) {
  console.log(Object.getOwnPropertyNames(sample).join(), Object.hasOwn(sample, 'caller'));
  console.log(JSON.stringify(Object.getOwnPropertyDescriptor(sample, 'arguments')));
  try {
    console.log(String(sample.caller), String(sample.arguments));
  } catch (error) {
    console.log(error.message);
  }
}
