# A total that is kept in Postgres rises by its greatest value less its least, over all replicas.
# `increase` would go by each replica's series, and miss what happened as one took over from another.
groups:
  - name: muster-coordinator
    rules:
      - alert: MusterDown
        expr: absent(up{job="muster"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No replica answers a scrape.'
          description: 'Agents work on, and nobody can reach them. Check the coordinators and the metrics token.'

      - alert: MusterReplicaDown
        expr: up{job="muster"} == 0 and on (job) max by (job) (up) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not answer a scrape.'
          description: 'Read its log.'

      - alert: MusterPostgresAway
        expr: muster_postgres_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot read Postgres.'
          description: 'Check Postgres and DATABASE_URL.'

      - alert: MusterRedisAway
        expr: muster_redis_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach Redis.'
          description: 'Check Redis and REDIS_URL.'

      - alert: MusterServerErrors
        expr: |
          sum by (job) (rate(muster_http_requests_total{status="5xx"}[5m]))
          / sum by (job) (rate(muster_http_requests_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of requests fail.'
          description: "Read the coordinators' logs."

  - name: muster-work
    rules:
      - alert: MusterAgentWaiting
        expr: max by (job, need) (muster_need_oldest_seconds{need=~"choice|unknown|draft|mode"}) > 1800
        labels: { severity: warning }
        annotations:
          summary: 'An agent has waited over 30 minutes for a person ({{ $labels.need }}).'
          description: 'See `muster inbox`.'

      - alert: MusterUnknownScreens
        expr: |
          sum by (job, tool) (
            max without (instance) (max_over_time(muster_unknown_screens_total[1h]))
            - min without (instance) (min_over_time(muster_unknown_screens_total[1h]))
          ) >= 5
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.tool }} showed {{ $value }} unknown screens in an hour.'
          description: 'A new version of the tool may need a patch to its profile.'

      - alert: MusterTurnsUnconfirmed
        expr: |
          sum by (job) (
            max without (instance) (max_over_time(muster_turns_total{state="unconfirmed"}[15m]))
            - min without (instance) (min_over_time(muster_turns_total{state="unconfirmed"}[15m]))
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A prompt was typed with no proof that its agent has it.'
          description: 'It is never typed again. Look at the pane, and send it again if need be.'

      - alert: MusterTurnsFailing
        expr: |
          sum by (job) (
            max without (instance) (max_over_time(muster_turns_total{state="failed"}[30m]))
            - min without (instance) (min_over_time(muster_turns_total{state="failed"}[30m]))
          ) >= 5
          and
          sum by (job) (
            max without (instance) (max_over_time(muster_turns_total{state="failed"}[30m]))
            - min without (instance) (min_over_time(muster_turns_total{state="failed"}[30m]))
          ) > 0.25 * sum by (job) (
            max without (instance) (max_over_time(muster_turns_total[30m]))
            - min without (instance) (min_over_time(muster_turns_total[30m]))
          )
        labels: { severity: warning }
        annotations:
          summary: 'Over a quarter of turns fail.'
          description: '`muster turns` gives the reasons.'

      - alert: MusterDeliverySlow
        expr: |
          histogram_quantile(0.95, sum by (job, le) (
            max without (instance) (max_over_time(muster_delivery_seconds_bucket[10m]))
            - min without (instance) (min_over_time(muster_delivery_seconds_bucket[10m]))
          )) > 5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'One delivery in twenty takes over 5 s.'
          description: "Check the machines' load and links."

      - alert: MusterTurnStuck
        expr: max by (job) (muster_open_turn_oldest_seconds{state="queued"}) > 7200
        labels: { severity: warning }
        annotations:
          summary: 'A turn has been queued for over 2 hours.'
          description: '`muster turns` says why it is held.'

      - alert: MusterNoMachine
        expr: max by (job) (muster_queued_session_oldest_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: 'A session has waited over 15 minutes for a machine.'
          description: '`muster ls` says what it waits for.'

      - alert: MusterHandoffFailed
        expr: |
          sum by (job, reason) (
            max without (instance) (max_over_time(muster_handoffs_total{outcome="failed"}[30m]))
            - min without (instance) (min_over_time(muster_handoffs_total{outcome="failed"}[30m]))
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A handoff failed at its {{ $labels.reason }} step.'
          description: 'The work is kept. See `muster inbox`.'

      - alert: MusterSpendHigh
        expr: |
          sum by (job) (
            max without (instance) (max_over_time(muster_cost_usd_total[1h]))
            - min without (instance) (min_over_time(muster_cost_usd_total[1h]))
          ) > 100
        labels: { severity: warning }
        annotations:
          summary: 'Agents spent {{ $value | printf "%.0f" }} dollars in an hour.'
          description: 'See `muster usage`.'

  - name: muster-machines
    rules:
      - alert: MusterMachineOffline
        expr: |
          max by (job, machine) (muster_machine_online) == 0
          and max by (job, machine) (muster_machine_sessions) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.machine }} is offline, and has agents.'
          description: 'Run `muster doctor` there.'

      - alert: MusterMachineFault
        expr: |
          max by (job, machine) (muster_machine_faults) > 0
          and max by (job, machine) (muster_machine_online) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.machine }} reports a fault.'
          description: '`muster machines` gives its text.'

      - alert: MusterSpoolBacklog
        expr: |
          max by (job, machine) (muster_machine_spool_records) > 100
          and max by (job, machine) (muster_machine_online) == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.machine }} is online, and its spool does not drain.'
          description: "Read its worker's log."

      - alert: MusterRecordsSetAside
        expr: |
          sum by (job, machine) (
            max without (instance) (last_over_time(muster_machine_set_aside_records[5m]))
            - min without (instance) (min_over_time(muster_machine_set_aside_records[1h]))
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: 'The coordinator could not take a record from {{ $labels.machine }}.'
          description: 'Its log says why. Check that the two run the same version.'
