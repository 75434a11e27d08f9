import { delivery } from './delivery.js';
import { fleet } from './fleet.js';
import { spend } from './spend.js';

/** By file name. */
export const BOARDS = { fleet, delivery, spend };
