/** Lets a second injection, and a schedule's driver, find the guard. The page cannot see this scope. */
export const scriptScope = globalThis as { publishOnce?: { isAlive(): boolean }; startsAsleep?: boolean };
