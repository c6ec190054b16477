import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import type { OpenDocument } from './document';
import { reload, save } from './files';

/** Says when a tab and its file have parted ways, and offers both ways back. */
export function DiskBanner({ document }: { readonly document: OpenDocument }): ReactNode {
  const { id, name, disk } = document;
  if (disk === 'same') return null;
  return (
    <div className="banner" role="alert">
      <TriangleAlert />
      <span className="grow">
        {disk === 'changed'
          ? `${name} has changed on disk, and differs from what is here.`
          : `${name} is no longer on disk. Its text is still here.`}
      </span>
      {disk === 'changed' && (
        <Button label="Load from disk" onClick={() => attempt(() => reload(id))} />
      )}
      <Button label="Save mine" onClick={() => attempt(() => save(id))} />
    </div>
  );
}
