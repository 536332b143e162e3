import { type ReactNode, type SubmitEvent, useState } from 'react';
import { MODE_WORDS, RULE_LISTS, type RuleList, type SettingsState } from '#shared/settings/settings';
import { Select } from '../../ui/forms/Select';
import { ModeSelect } from '../../chat/modes/ModeSelect';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { RemovableRows, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { SettingRow, SettingRows } from './rows';

function AddRule(): ReactNode {
  const [list, setList] = useState<RuleList>('deny');
  const [rule, setRule] = useState('');
  const { submit, failure } = useSubmit('settings.addRule');
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ list, rule }, () => setRule(''));
  };
  return (
    <>
      <form onSubmit={onSubmit} className="flex gap-2">
        <Select
          aria-label="Kind of rule"
          value={list}
          options={RULE_LISTS.map((name) => [name, name])}
          onChange={setList}
          className="w-24"
        />
        <input
          aria-label="New rule"
          placeholder="mcp__server__tool"
          spellCheck={false}
          value={rule}
          onChange={({ target }) => setRule(target.value)}
          className="control font-mono text-sm"
        />
        <Button type="submit" className="h-auto">
          Add rule
        </Button>
      </form>
      {failure && <Callout tone="error">{failure.message}</Callout>}
    </>
  );
}

function RuleGroup({ group, rules }: { group: string; rules: SettingsState['rules'] }): ReactNode {
  const rows = rules.map(({ list, rule, sentence, warning }) => ({
    key: `${list} ${rule}`,
    name: `rule ${rule}`,
    remove: () => act('settings.removeRule', { list, rule }),
    content: (
      <>
        <span title={`${list}: ${rule}`}>{sentence}</span>
        {warning && <span className="text-danger">{warning}</span>}
      </>
    ),
  }));
  return (
    <div role="group" aria-label={`Rules for ${group}`} className="flex flex-col gap-1">
      <h3 className="text-muted text-sm font-semibold">{group}</h3>
      <RemovableRows rows={rows} />
    </div>
  );
}

export function Permissions(): ReactNode {
  const { defaultMode, rules, trustedServers } = useApp((state) => state.settings);
  const trustRows = trustedServers.map(({ name, lapsed }) => ({
    key: name,
    name: `trust in ${name}`,
    remove: () => act('settings.trust', { servers: [name], trusted: false }),
    content: (
      <>
        {name}
        {lapsed && (
          <span className="text-tool">No longer trusted, because its command or address changed.</span>
        )}
        {lapsed && (
          <Button small onClick={() => act('settings.trust', { servers: [name], trusted: true })}>
            Trust again
          </Button>
        )}
      </>
    ),
  }));
  return (
    <>
      <Section
        title="Permissions"
        hint="Deny rules come first, then ask, then allow. If no rule matches, the chat’s mode decides."
      >
        <SettingRows>
          <SettingRow label="Mode for new chats" hint={MODE_WORDS[defaultMode].detail}>
            {(control) => (
              <ModeSelect
                {...control}
                mode={defaultMode}
                onChange={(mode) => act('settings.setDefaultMode', { mode })}
              />
            )}
          </SettingRow>
        </SettingRows>
        {rules.length === 0 && (
          <RemovableRows rows={[]} empty="No rules yet. “Always allow” in a tool’s dialog adds one." />
        )}
        {[...Map.groupBy(rules, ({ group }) => group)].map(([group, own]) => (
          <RuleGroup key={group} group={group} rules={own} />
        ))}
        <AddRule />
      </Section>
      {trustRows.length > 0 && (
        <Section
          title="Trusted servers"
          hint={`In “${MODE_WORDS.acceptEdits.label}”, tools that these servers label as safe run without asking.`}
        >
          <RemovableRows rows={trustRows} />
        </Section>
      )}
    </>
  );
}
