apiVersion: 1

providers:
  - name: muster
    folder: Muster
    type: file
    allowUiUpdates: false
    options:
      path: /etc/grafana/boards
