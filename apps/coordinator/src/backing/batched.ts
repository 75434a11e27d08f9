interface Waiter<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/**
 * Turns many small queries into few. A lone caller is served at once, and those who come meanwhile share the next
 * run, so nobody gets an answer that was read before they asked. `run` answers in the order of its inputs.
 */
export function batched<Input, Output>(
  run: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const waiting: Waiter<Input, Output>[] = [];
  let isRunning = false;

  const drain = async (): Promise<void> => {
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      try {
        const outputs = await run(batch.map(({ input }) => input));
        batch.forEach((waiter, at) => waiter.resolve(outputs[at]!));
      } catch (error) {
        for (const waiter of batch) waiter.reject(error);
      }
    }
    isRunning = false;
  };
  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (isRunning) return;
      isRunning = true;
      queueMicrotask(() => void drain());
    });
}
