export * from './files.js';
export * from './home.js';
export * from './socket.js';
