import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { useEditing, whyUnsound } from './editing';

/** Always there and always as high, so that the map does not jump under the brush. */
export function Health(): ReactNode {
  const editing = useEditing();
  const { warnings, remark = '' } = editing.validation;
  const fault = whyUnsound(editing);
  const [level, Icon] = fault
    ? ['fault', CircleAlert]
    : warnings.length > 0
      ? ['warning', TriangleAlert]
      : ['sound', CircleCheck];
  const ready = `Ready to play. ${remark}`.trim();
  const message = fault ?? (warnings.join(' ') || ready);
  return (
    <div className="banner map-health" role="status" aria-label="Health" data-level={level}>
      <Icon />
      <p className="grow" title={message}>
        {message}
      </p>
    </div>
  );
}
