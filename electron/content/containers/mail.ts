import PostalMime, { type Address, type Attachment } from 'postal-mime';
import { Findings } from '../documents/office/findings';
import { readHtml } from '../documents/prose/html';
import type { Contents, Member } from './contents';

function written({ name, address, group }: Address): string {
  if (group) return `${name}: ${group.map(written).join(', ')};`;
  return name && address ? `${name} <${address}>` : name || address;
}

function member({ filename, mimeType, content }: Attachment, at: number): Member {
  const bytes = typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content);
  return { name: filename ?? `attachment ${at + 1}`, mimeType, bytes };
}

/** Undefined for text that is no e-mail. */
export async function readMail(bytes: Uint8Array): Promise<Contents | undefined> {
  const mail = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const header = (name: string): string | undefined => mail.headers.find(({ key }) => key === name)?.value;
  if (!['from', 'date', 'subject', 'mime-version'].some(header)) return undefined;
  const people = (all: Address[] = []): string => all.map(written).join(', ');
  const head = Object.entries({
    From: mail.from && written(mail.from),
    To: people(mail.to),
    Cc: people(mail.cc),
    Bcc: people(mail.bcc),
    'Reply-To': people(mail.replyTo),
    // As written, since the sender's time zone is part of it.
    Date: header('date'),
    Subject: mail.subject,
  }).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  const findings = new Findings();
  const members = mail.attachments.map(member);
  const inline = new Map(
    mail.attachments.map(({ contentId }, at) => [
      `cid:${contentId?.replace(/^<|>$/g, '')}`,
      `[Picture: ${members[at]?.name}]`,
    ]),
  );
  // A mail program shows the HTML, and the plain copy is often only a stub.
  const body = mail.html
    ? readHtml(mail.html, findings, { picture: (address) => inline.get(address) })
    : mail.text;
  const boundary = /boundary\s*=\s*(?:"([^"]+)"|([^;\s]+))/i.exec(header('content-type') ?? '');
  if (boundary && !Buffer.from(bytes).includes(`--${boundary[1] ?? boundary[2]}--`))
    findings.lose('This e-mail is cut short, so its last part may be incomplete.');
  if (body?.includes('\ufffd')) findings.lose('Some of its characters cannot be read.');
  return {
    items: [head.join('\n'), body?.trim() ?? '', ...members],
    losses: findings.losses,
    remarks: [...findings.remarks],
  };
}
