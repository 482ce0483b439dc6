const pause = () => new Promise((done) => setTimeout(done, 5));
class Account {
  #balance = 100;
  async deposit(amount) { const before = this.#balance; await pause(); this.#balance = before + amount; }
  async withdraw(amount) { const before = this.#balance; await pause(); this.#balance = before - amount; }
  get balance() { return this.#balance; }
}
const account = new Account();
Promise.all([account.deposit(10), account.withdraw(30)]).then(() => console.log(account.balance));
