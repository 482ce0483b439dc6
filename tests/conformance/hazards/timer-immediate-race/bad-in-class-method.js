export class Dialog {
  close(view) {
    setTimeout(() => view.render(this.title), 0);
    this.#reset();
  }
  #reset() { setImmediate(() => { this.title = ''; }); }
}
