class Wallet {
  balance = 0;
  async deposit(amount) { this.balance += await Promise.resolve(amount); }
}
const [mine, yours] = [new Wallet(), new Wallet()];
Promise.all([mine.deposit(1), yours.deposit(2)]).then(() => console.log(mine.balance, yours.balance));
