import { expect, test } from 'vitest';
import { qualifiersAgree } from '../../../core/identity';
import { mayBeSamePlace } from '../../../core/place';

const FORM = 'Москва, Тверская улица, 7';

test.each([
  'Москва, ул. Тверская, д. 7',
  'Россия, г. Москва, Тверской р-н, Тверская ул., 7, м. Охотный Ряд',
  'Тверская ул., 7, корпус 2',
  'Москва, м. Арбатская',
  'Центральный округ',
  '',
])('%j may be the same place', (listed) => {
  expect(mayBeSamePlace(listed, FORM)).toBe(true);
});

test.each(['Москва, ул. Тверская, 17', 'Москва, ул. Арбат, 7', 'Казань, ул. Тверская, 7'])(
  '%j is another',
  (listed) => {
    expect(mayBeSamePlace(listed, FORM)).toBe(false);
  },
);

test('a number in a street’s name is no house', () => {
  expect(mayBeSamePlace('Москва, 8 Марта ул., 4', 'Москва, улица 8 Марта, 4')).toBe(true);
  expect(mayBeSamePlace('Москва, 2-я Брестская ул., 4', 'Москва, улица 2-я Брестская, 4')).toBe(true);
});

test('the form’s own wording decides, unless the listing has since moved', () => {
  const post = { qualifier: `${FORM}к1`, place: 'Москва, ул. Тверская, 7к1' };
  expect(qualifiersAgree(post, { qualifier: `${FORM}к2` })).toBe(false);
  expect(qualifiersAgree({ ...post, place: 'Казань, ул. Баумана, 5' }, { qualifier: 'Казань, улица Баумана, 5' })).toBe(
    true,
  );
});
