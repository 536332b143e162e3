import { Fragment, type ReactNode } from 'react';
import { MODIFIER } from '../../ui/input/keys';
import { Body, Modal } from '../../ui/Modal';

const HELP = [
  ['@', 'Attach a file or a resource'],
  ['@server:uri', 'Attach a resource by its address, listed or not'],
  ['/', 'Pick a prompt or a command'],
  ['/server:prompt a "b c"', 'Run a prompt with its arguments'],
  [`${MODIFIER} K`, 'Search everything, or run a tool yourself'],
  [`${MODIFIER} F`, 'Find in this chat'],
  [`${MODIFIER} N`, 'Start a chat'],
  [`${MODIFIER} B`, 'Hide or show the sidebar'],
  [`${MODIFIER} ,`, 'Open Settings'],
  [`${MODIFIER} + − 0`, 'Zoom in, out and back'],
  ['Shift Enter', 'Start a new line'],
  [`${MODIFIER} Enter`, 'Allow a tool call once'],
  ['Esc', 'Stop a reply, deny a call, cancel or go back'],
];

export function Help(): ReactNode {
  return (
    <Modal label="Shortcuts and help" light>
      <Body>
        <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-5 gap-y-2.5">
          {HELP.map(([keys, meaning]) => (
            <Fragment key={keys}>
              <dt>
                <kbd className="bg-sunken rounded px-1.5 py-0.5 text-xs">{keys}</kbd>
              </dt>
              <dd>{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </Body>
    </Modal>
  );
}
