import { totalOf } from './cart.js';
import { createShop } from './shop.js';

const server = createShop({ totalOf }).listen(Number(process.env.PORT ?? 0), '127.0.0.1', () => {
  console.log(`The shop is at http://127.0.0.1:${server.address().port}`);
});
