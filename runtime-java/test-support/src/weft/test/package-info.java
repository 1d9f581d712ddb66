/** Support for tests of pausable code: virtual time, a JUnit 5 extension and a Mockito plugin. */
package weft.test;
