<project name="build"/>
