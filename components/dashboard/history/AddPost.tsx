import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_TITLE_LENGTH } from '../../../core/limits';
import { titleKey } from '../../../core/title';
import { addPost } from '../../../history/data/edits';
import { t } from '../../../locales/translate';
import { Input } from '../parts/fields';
import { PlatformSelect } from '../parts/PlatformSelect';
import { Drawer } from '../parts/panels';
import { useTask } from '../parts/task';

export function AddPost({ onClose }: { onClose(): void }): JSX.Element {
  const [title, setTitle] = useState('');
  const [platform, setPlatform] = useState('');
  const [url, setUrl] = useState('');
  const [day, setDay] = useState('');
  const task = useTask();
  const submit = (event: Event): void => {
    event.preventDefault();
    task.write(async () => {
      if (!titleKey(title)) return t('skip_no_title');
      const publishedAt = day ? new Date(`${day}T00:00`).getTime() : undefined;
      return (await addPost(platform, { title, url, publishedAt })) ? onClose() : t('skip_known');
    });
  };
  return (
    <Drawer heading={t('addPost')} onClose={onClose}>
      <p class="muted">{t('addPostHint')}</p>
      <form class="stack" onSubmit={submit}>
        <Input label={t('labelTitle')} required maxLength={MAX_TITLE_LENGTH} value={title} onChange={setTitle} />
        <PlatformSelect value={platform} onChange={setPlatform} />
        <Input type="url" label={t('optionalLink')} value={url} onChange={setUrl} />
        <Input type="date" label={t('optionalDate')} value={day} onChange={setDay} />
        <div class="actions">
          <button type="submit" class="primary">
            {t('addPostConfirm')}
          </button>
        </div>
        {task.status}
      </form>
    </Drawer>
  );
}
