import { Param } from '@nestjs/common';
import { Name } from '#protocol';

export function NameParam(): ParameterDecorator {
  return Param('name', { schema: Name });
}
