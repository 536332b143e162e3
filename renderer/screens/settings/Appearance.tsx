import type { ReactNode } from 'react';
import { type Theme, THEMES } from '#shared/settings/settings';
import { Select } from '../../ui/forms/Select';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Section } from '../../ui/Screen';
import { SettingRow, SettingRows } from './rows';

const THEME_WORDS: Record<Theme, string> = { system: 'Match the system', light: 'Light', dark: 'Dark' };

export function Appearance(): ReactNode {
  const current = useApp((state) => state.settings.theme);
  return (
    <Section title="Appearance">
      <SettingRows>
        <SettingRow label="Theme">
          {(control) => (
            <Select
              {...control}
              value={current}
              options={THEMES.map((theme) => [theme, THEME_WORDS[theme]])}
              onChange={(theme) => act('settings.setTheme', { theme })}
            />
          )}
        </SettingRow>
      </SettingRows>
    </Section>
  );
}
