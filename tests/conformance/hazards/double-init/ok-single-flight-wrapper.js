import { connect } from 'some-database';
export class Store {
  #opening;
  async #open() { if (!this.connection) this.connection = await connect(); }
  async client() { await (this.#opening ??= this.#open()); return this.connection; }
}
