<!-- Has Quarkus index this jar, without which it does not find the component. The jar has no beans. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="annotated"/>
