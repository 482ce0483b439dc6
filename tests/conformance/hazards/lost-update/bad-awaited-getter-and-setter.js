const store = { value: 0 };
const tick = () => new Promise((done) => setTimeout(done, 1));
async function getBalance() { await tick(); return store.value; }
async function setBalance(value) { await tick(); store.value = value; }
async function deposit(amount) { await setBalance((await getBalance()) + amount); }
Promise.all([deposit(50), deposit(50)]).then(() => console.log(store.value));
