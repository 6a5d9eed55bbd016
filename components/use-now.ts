import { useEffect, useState } from 'preact/hooks';

/** The time, once a second for as long as `ticking` holds. */
export function useNow(ticking: boolean): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1_000);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
