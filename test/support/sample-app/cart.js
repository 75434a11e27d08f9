const PRICE = 3;

export function totalOf(items) {
  return items * PRICE * 10; // BUG: the total is ten times too much.
}
