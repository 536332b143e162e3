import type { FromFrame } from './messages';

function showNotice(message: unknown = ''): void {
  const notice = Object.assign(document.createElement('div'), {
    popover: 'auto',
    role: 'alert',
    textContent: String(message),
  });
  notice.style.cssText = `margin: 12px auto auto; max-width: 80%; padding: 10px 16px; border: 0; border-radius: 8px;
    background: #222; color: white; font: 14px system-ui; white-space: pre-wrap`;
  notice.addEventListener('toggle', ({ newState }) => newState === 'closed' && notice.remove());
  document.documentElement.append(notice);
  notice.showPopover();
}

/** The sandbox ignores dialogs, which would hold up the window. A button that opens one would just seem dead. */
export function replaceDialogs(tell: (message: FromFrame) => void): void {
  const refuse = <Answer>(name: string, answer: Answer): Answer => {
    tell({ type: 'warning', reason: `It calls ${name}(), and a preview can only ask within its own page.` });
    return answer;
  };
  window.alert = showNotice;
  window.confirm = () => refuse('confirm', false);
  window.prompt = () => refuse('prompt', null);
}
