import { platformById, platformName } from '../../platforms/support/lookup';
import { platformId } from '../files/records';
import { plainWord } from '../files/text';
import type { TitleContext } from '../files/titles';

/** The same names in another script. */
const SPELLINGS: Record<string, string> = {
  авито: 'avito',
  小紅書: '小红书',
  it邦帮忙: 'it邦幫忙',
  哔哩哔哩: 'bilibili',
};

function namesOf(id: string): string[] {
  const words = platformName(id).split(' ');
  const parts = words.flatMap((word, at) => [word, words.slice(at).join(' ')]);
  return [id, ...parts, platformById(id)?.hosts[0] ?? id].map(plainWord);
}

/** A platform goes by its id, its name, any word of its name and its host. Of two that share a name, by the chosen one. */
export function platformReader(ids: string[], chosen: string): TitleContext['platformOf'] {
  const find = (cell: string): ReturnType<TitleContext['platformOf']> => {
    const word = plainWord(cell);
    const named = ids.filter((id) => namesOf(id).includes(SPELLINGS[word] ?? word));
    const id = named.length === 1 ? named[0] : named.includes(chosen) ? chosen : cell;
    return id && platformId.safeParse(id).success ? platformById(id) : undefined;
  };
  const found = new Map<string, ReturnType<typeof find>>();
  return (cell) => {
    if (!found.has(cell)) found.set(cell, cell || chosen ? find(cell || chosen) : undefined);
    return found.get(cell);
  };
}
