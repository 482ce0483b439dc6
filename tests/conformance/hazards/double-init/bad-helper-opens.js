import { connect } from 'some-database';
export class Store {
  async open() { this.connection = await connect(); }
  async query(text) {
    if (!this.connection) await this.open();
    return this.connection.query(text);
  }
}
