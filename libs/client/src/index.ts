export * from './client.js';
export * from './errors.js';
export * from './http.js';
export * from './paging.js';
export * from './stream.js';
