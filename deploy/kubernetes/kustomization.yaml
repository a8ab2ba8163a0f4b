# Build and push the image, name it below, then: kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [service.yaml, redis.yaml]
images:
  - name: onus-solo
    newName: registry.example.org/onus-solo
    newTag: 1.1.0
