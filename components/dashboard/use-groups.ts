import { type Group, readGroups } from '../../history/copies/groups';
import { useLive } from '../use-live';
import { useCatalog } from './use-catalog';

/** The duplicates that are out, kept current. Undefined while they load. */
export function useGroups(): Group[] | undefined {
  const catalog = useCatalog();
  return useLive(async () => catalog && readGroups(catalog, Date.now()), [catalog]);
}
