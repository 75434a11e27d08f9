/** Whether `promise` resolves within `ms`. A rejection passes through. */
export function resolvesWithin(ms, promise) {
  let timer;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, ms, false)));
  return Promise.race([promise.then(() => true), late]).finally(() => clearTimeout(timer));
}

export async function within(ms, what, promise) {
  if (!(await resolvesWithin(ms, promise))) throw new Error(`${what} took over ${ms / 1000} s`);
  return promise;
}
