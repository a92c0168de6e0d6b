<!DOCTYPE Platform [<!ENTITY kind "memory">]>
<Platform version="3.0">
  <Store id="Main" kind="&kind;"/>
</Platform>
