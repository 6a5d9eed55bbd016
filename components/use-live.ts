import { liveQuery } from 'dexie';
import { useEffect, useState } from 'preact/hooks';

/** The result of a database query, kept current. Undefined until it has first run. */
export function useLive<Value>(query: () => Promise<Value>, inputs: unknown[] = []): Value | undefined {
  const [state, setState] = useState<{ value?: Value; error?: unknown }>({});
  useEffect(() => {
    const subscription = liveQuery(query).subscribe(
      (value) => setState({ value }),
      (error: unknown) => setState({ error }),
    );
    return () => subscription.unsubscribe();
  }, inputs);
  if (state.error) throw state.error;
  return state.value;
}
