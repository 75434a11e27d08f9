import * as bargauge from '@grafana/grafana-foundation-sdk/bargauge';
import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';

/** @typedef {{ unit?: string, about?: string, span?: number, warnAt?: number }} Look */
/** @typedef {Record<string, string>} Queries PromQL by legend. */

const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };

/** A state has one colour on every board. */
const COLOURS = {
  green: 'done|online|idle|merged|2xx',
  blue: 'working|delivered',
  orange: 'waiting|limited|unconfirmed|draining|4xx',
  red: 'failed|lost|exited|offline|5xx',
  purple: 'unknown',
};

function panel(builder, title, queries, { unit = 'short', about, span }, kind) {
  builder.title(title).datasource(DATASOURCE).unit(unit).span(span).min(0);
  if (about) builder.description(about);
  Object.entries(queries).forEach(([legend, expr], at) => {
    const query = new prometheus.DataqueryBuilder().expr(expr).legendFormat(legend);
    builder.withTarget(query.refId(String.fromCharCode(65 + at))[kind]());
  });
  return builder;
}

const lastValue = () => new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']);
const colour = (mode) => new dashboard.FieldColorBuilder().mode(mode);

/** @type {(title: string, expr: string, look?: Look) => stat.PanelBuilder} */
export function figure(title, expr, { warnAt, ...look } = {}) {
  const steps = [{ value: null, color: 'text' }, ...(warnAt ? [{ value: warnAt, color: 'orange' }] : [])];
  return panel(new stat.PanelBuilder(), title, { [title]: expr }, { span: 4, ...look }, 'instant')
    .height(4)
    .reduceOptions(lastValue())
    .graphMode(common.BigValueGraphMode.None)
    .thresholds(new dashboard.ThresholdsConfigBuilder().mode(dashboard.ThresholdsMode.Absolute).steps(steps));
}

/** @type {(title: string, queries: Queries, look?: Look) => timeseries.PanelBuilder} */
export function lines(title, queries, look = {}) {
  const builder = panel(new timeseries.PanelBuilder(), title, queries, { span: 12, ...look }, 'range')
    .height(8)
    .colorScheme(colour(dashboard.FieldColorModeId.PaletteClassic))
    .legend(
      new common.VizLegendOptionsBuilder()
        .showLegend(true)
        .displayMode(common.LegendDisplayMode.List)
        .placement(common.LegendPlacement.Bottom),
    )
    .tooltip(
      new common.VizTooltipOptionsBuilder()
        .mode(common.TooltipDisplayMode.Multi)
        .sort(common.SortOrder.Descending),
    );
  const isByState = Object.keys(queries).some((legend) => /^{{(status|state|outcome)}}$/.test(legend));
  for (const [fixedColor, states] of isByState ? Object.entries(COLOURS) : [])
    builder.overrideByRegexp(`/^(${states})$/`, [{ id: 'color', value: { mode: 'fixed', fixedColor } }]);
  return builder;
}

/** @type {typeof lines} */
export function stack(title, queries, look) {
  return lines(title, queries, look)
    .fillOpacity(40)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));
}

/**
 * For what happened in each step.
 * @type {typeof lines}
 */
export function bars(title, queries, look) {
  return stack(title, queries, look)
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.Before)
    .fillOpacity(80)
    .interval('1m')
    .maxDataPoints(100);
}

/** @type {(title: string, queries: Queries, look?: Look) => bargauge.PanelBuilder} */
export function shares(title, queries, look = {}) {
  return panel(new bargauge.PanelBuilder(), title, queries, { span: 12, ...look }, 'instant')
    .height(8)
    .reduceOptions(lastValue())
    .orientation(common.VizOrientation.Horizontal)
    .displayMode(common.BarGaugeDisplayMode.Basic)
    .colorScheme(colour(dashboard.FieldColorModeId.PaletteClassic));
}

/** @type {(name: string, from: string, rows: Record<string, object[]>) => dashboard.Dashboard} */
export function board(name, from, rows) {
  const builder = new dashboard.DashboardBuilder(`Muster: ${name}`)
    .uid(`muster-${name}`)
    .tags(['muster'])
    .time({ from, to: 'now' })
    .refresh('1m')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .link(
      new dashboard.DashboardLinkBuilder('Muster')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags(['muster'])
        .includeVars(true),
    )
    .withVariable(
      new dashboard.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
    )
    .withVariable(
      new dashboard.QueryVariableBuilder('job')
        .label('Job')
        .datasource(DATASOURCE)
        .query('label_values(muster_build_info, job)')
        .refresh(dashboard.VariableRefresh.OnTimeRangeChanged),
    );
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new dashboard.RowBuilder(title).id(++id));
    for (const one of panels) builder.withPanel(one.id(++id));
  }
  return builder.build();
}
