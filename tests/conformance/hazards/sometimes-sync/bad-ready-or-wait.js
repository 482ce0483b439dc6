export class Socket {
  whenOpen(callback) {
    if (this.isOpen) callback(this.channel);
    else this.channel.once('open', () => callback(this.channel));
  }
}
