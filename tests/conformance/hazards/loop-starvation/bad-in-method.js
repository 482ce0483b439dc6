export class Client {
  connected = false;
  connect(socket) { socket.on('connect', () => { this.connected = true; }); }
  async whenConnected() { while (!this.connected) await Promise.resolve(); }
}
