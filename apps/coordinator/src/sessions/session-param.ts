import { Param } from '@nestjs/common';
import { Line } from '#protocol';

/** The `:id` of a route under `/v1/sessions`. */
export function SessionParam(): ParameterDecorator {
  return Param('id', { schema: Line.describe("The session's id or name") });
}
