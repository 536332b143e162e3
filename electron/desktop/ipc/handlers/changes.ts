import type { Basis } from '../../../core/basis';
import type { ChatPart } from '../../../core/chats';
import type { ToolPart } from '../../../core/tools';

export function changeHandlers(_basis: Basis, _tools: ToolPart, _chats: ChatPart): object {
  return {};
}
