export default async function globalTeardown() {
  await Promise.all(globalThis.musterCleanUps.splice(0).map((cleanUp) => cleanUp()));
}
