const crypto = require('crypto');
const attempts = [
  () => crypto.pbkdf2('a', 'b', 1, 8, () => console.log('derived')),
  () => crypto.randomBytes(0, (error, bytes) => console.log('at once', error, bytes)),
  () => (process.exitCode = 'x'),
  () => process.exit(1.5),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log('end');
