import { showScreen, useUi } from '../../state/ui';

/** Each with the words by which the palette also finds it. */
export const SETTINGS_SECTIONS = {
  Models: 'Providers, keys and spending',
  Chats: 'Theme, custom instructions and folders',
  Memory: 'Notes that Claude has kept',
  Permissions: 'Rules, modes and limits for tools',
  Data: 'Import and export',
};
export type SettingsSection = keyof typeof SETTINGS_SECTIONS;

export const SECTION_NAMES = Object.keys(SETTINGS_SECTIONS) as SettingsSection[];

export function showSettings(name: SettingsSection): void {
  showScreen('settings');
  useUi.setState({ settingsSection: { name } });
}
