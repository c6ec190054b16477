import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Says above a view why it could not be filled, and shows nothing while there is no fault. */
export function FaultBanner({ message }: { readonly message: string | undefined }): ReactNode {
  if (!message) return null;
  return (
    <p className="banner" role="alert">
      <CircleAlert /> {message}
    </p>
  );
}
