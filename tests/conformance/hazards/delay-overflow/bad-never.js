const settings = { idleTimeout: Number.MAX_SAFE_INTEGER };
export const watch = (socket) => setTimeout(() => socket.destroy(), settings.idleTimeout);
