export * from './client.js';
export * from './errors.js';
export * from './follow.js';
export * from './http.js';
export * from './paging.js';
export { persist } from './persist.js';
export * from './stream.js';
