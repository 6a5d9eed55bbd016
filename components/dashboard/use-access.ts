import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';

/** The result of a question about the browser's grants, asked again whenever they change. */
export function useAccess<Value>(query: () => Promise<Value>, inputs: unknown[] = []): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    const read = (): void => void query().then(setValue);
    const events = [browser.permissions.onAdded, browser.permissions.onRemoved];
    for (const event of events) event.addListener(read);
    read();
    return () => {
      for (const event of events) event.removeListener(read);
    };
  }, inputs);
  return value;
}
