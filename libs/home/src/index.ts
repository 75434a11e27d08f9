export * from './files.js';
export * from './home.js';
export * from './profile-files.js';
export * from './socket.js';
export * from './pane.js';
