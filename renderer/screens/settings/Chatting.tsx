import type { ReactNode } from 'react';
import { SavedText } from '../../ui/forms/SavedText';
import { useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { Section } from '../../ui/Screen';
import { SettingRows, SwitchRow } from './rows';

export function Chatting(): ReactNode {
  const { instructions, spellCheck, writeTitles } = useApp((state) => state.settings);
  return (
    <Section title="Chats">
      <SavedText
        label="Custom instructions"
        description="The model follows these in every chat."
        placeholder="Answer briefly, in British English."
        isLong
        saved={instructions}
        save={(text) => request('settings.setInstructions', { text })}
      />
      <SettingRows>
        <SwitchRow
          label="Write titles"
          hint="Claude Haiku names each new chat, if your provider has it."
          on={writeTitles}
          onChange={(on) => act('settings.setWriteTitles', { on })}
        />
        <SwitchRow
          label="Check spelling"
          hint="If your system has no dictionary, one is downloaded from Google."
          on={spellCheck}
          onChange={(on) => act('settings.setSpellCheck', { on })}
        />
      </SettingRows>
    </Section>
  );
}
