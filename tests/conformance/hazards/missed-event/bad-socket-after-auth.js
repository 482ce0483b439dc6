const { WebSocketServer } = require('ws');
const { authenticate } = require('some-auth');
new WebSocketServer({ port: 8080 }).on('connection', async (socket, request) => {
  const user = await authenticate(request);
  socket.on('message', (data) => console.log(user, data));
});
