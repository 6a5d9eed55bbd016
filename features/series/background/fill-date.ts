interface CodeMirror {
  getValue(): string;
  setValue(text: string): void;
}

interface PageWorld {
  wp?: {
    blocks?: { parse(markup: string): unknown[] };
    data?: {
      select(store: string): { getEditedPostAttribute(name: string): string } | undefined;
      dispatch(store: string): { editPost(edits: object): void; resetEditorBlocks(blocks: unknown[]): void };
    };
  };
  tinymce?: { get(id: string): { isHidden(): boolean; getContent(): string; setContent(html: string): void } | null };
}

/**
 * Replaces the placeholder through the editor's own model, which is what gets sent. Says whether any is left.
 * It is sent to the page's own world as source text, so it can use nothing from outside itself.
 */
export function fillDateInPage(placeholder: string, date: string, title: string[], body: string[]): boolean {
  const { wp, tinymce } = window as PageWorld;
  const fields: { read(): string; write(text: string): void }[] = [];

  const post = document.querySelector('.block-editor') && wp?.data?.select('core/editor');
  const edits = post && wp?.data?.dispatch('core/editor');
  if (post && edits) {
    fields.push(
      { read: () => post.getEditedPostAttribute('title'), write: (text) => edits.editPost({ title: text }) },
      {
        read: () => post.getEditedPostAttribute('content'),
        write: (text) => edits.resetEditorBlocks(wp?.blocks?.parse(text) ?? []),
      },
    );
  }
  const visual = tinymce?.get('content');
  if (visual && !visual.isHidden()) {
    fields.push({ read: () => visual.getContent(), write: (text) => visual.setContent(text) });
  }
  const parts = post ? [] : document.querySelectorAll<HTMLElement>([...title, ...body].join());
  for (const part of parts) {
    const mirror = part.closest<Element & { CodeMirror?: CodeMirror }>('.CodeMirror')?.CodeMirror;
    const changed = (): boolean => part.dispatchEvent(new Event('input', { bubbles: true }));
    if (mirror) fields.push({ read: () => mirror.getValue(), write: (text) => mirror.setValue(text) });
    else if (part instanceof HTMLInputElement || part instanceof HTMLTextAreaElement) {
      const write = (text: string): void => {
        // Unlike an assignment to `value`, this is not hidden from a framework that tracks the field.
        part.setRangeText(text, 0, part.value.length);
        changed();
      };
      fields.push({ read: () => part.value, write });
    } else {
      const write = (): void => {
        const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
        for (let node = texts.nextNode(); node; node = texts.nextNode()) {
          node.nodeValue = node.nodeValue?.replaceAll(placeholder, date) ?? '';
        }
        changed();
      };
      fields.push({ read: () => part.textContent ?? '', write });
    }
  }

  for (const { read, write } of fields) if (read().includes(placeholder)) write(read().replaceAll(placeholder, date));
  return fields.some(({ read }) => read().includes(placeholder));
}
