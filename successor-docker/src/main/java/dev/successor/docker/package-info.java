/** The isolated computer: {@link dev.successor.docker.DockerBrowser}. */
package dev.successor.docker;
