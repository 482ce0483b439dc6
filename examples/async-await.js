// An async function and a promise's executor both start at once.
// Only what follows an await is put off.
async function boil() {
  console.log('boil');
}

async function brew() {
  console.log('brew begins');
  await boil();
  console.log('brew ends');
}

setTimeout(() => console.log('timeout'), 0);
brew();
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('then'));
console.log('script ends');
