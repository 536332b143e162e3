import type { ReactNode } from 'react';
import { MODE_WORDS, PERMISSION_MODES, type PermissionMode } from '#shared/settings/settings';
import type { ControlProps } from '../../ui/forms/Labelled';
import { Select } from '../../ui/forms/Select';
import { chooseMode } from './choose-mode';

const MODES = PERMISSION_MODES.map((mode) => [mode, MODE_WORDS[mode].label] as const);

interface ModeSelectProps extends ControlProps {
  mode: PermissionMode | null;
  onChange: (mode: PermissionMode) => void;
  /** A first option that stands for no mode. */
  none?: { label: string; onChoose: () => void };
}

export function ModeSelect({ mode, onChange, none, ...control }: ModeSelectProps): ReactNode {
  return (
    <Select<PermissionMode | ''>
      {...control}
      value={mode ?? ''}
      options={none ? [['', none.label], ...MODES] : MODES}
      onChange={(chosen) => (chosen ? chooseMode(chosen, () => onChange(chosen)) : none?.onChoose())}
    />
  );
}
